import { mountWall } from "../wall/mountWall";
import { Gate } from "./Gate";
import "./kitchen.css";
import "./ticket.css";

mountWall(<Gate />);

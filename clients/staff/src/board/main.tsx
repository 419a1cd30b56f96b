import { mountWall } from "../wall/mountWall";
import { Gate } from "./Gate";
import "./board.css";

mountWall(<Gate />);

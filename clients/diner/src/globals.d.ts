/** Set at build time, in config/index.ts. */
declare const SERVER_ORIGIN: string;
declare const RESTAURANT_ID: string | null;

declare module "*.css";

// The server's WeChat message opens this path.
export { default } from "@/orders/OrderPage";

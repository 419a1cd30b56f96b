import type { PaymentMethod } from "@/generated/types";
import { createStore } from "@/lib/store";

/** The payment that checkout leaves for the order's page to start. In the address, coming back would start it again. */
export const payOnArrival = createStore<{ orderId: string; method: PaymentMethod } | null>(null);

# From the repository's root: docker build -f deploy/Dockerfile -t canteen .

FROM node:22-bookworm-slim AS node

FROM rust:1.95-bookworm AS build
COPY --from=node /usr/local /usr/local
WORKDIR /src
COPY . .
# Cargo would install these itself, but on a failure it only warns and leaves the web pages out.
RUN npm ci --omit=dev --no-audit --no-fund && cd clients/diner && npm ci --omit=dev --no-audit --no-fund
RUN --mount=type=cache,target=/usr/local/cargo/registry --mount=type=cache,target=/src/target \
    cargo build --locked --release --bin canteen && cp target/release/canteen /canteen

FROM debian:bookworm-slim
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates curl \
    && rm -rf /var/lib/apt/lists/* \
    && install -d -o 10001 -g 10001 -m 700 /data
COPY --from=build /canteen /usr/local/bin/canteen
USER 10001:10001
ENV CANTEEN_LISTEN=0.0.0.0:8081 CANTEEN_DATA_DIR=/data
VOLUME /data
EXPOSE 8081
HEALTHCHECK --interval=5s --timeout=3s --start-period=60s CMD ["curl", "-fsS", "http://127.0.0.1:8081/readyz"]
ENTRYPOINT ["canteen"]
CMD ["serve"]

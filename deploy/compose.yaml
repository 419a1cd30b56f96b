# Two servers behind nginx, with PostgreSQL, Redis and RabbitMQ. docs/deployment.md shows how to fill in `.env`.
name: canteen

x-server: &server
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    CANTEEN_PUBLIC_URL: ${CANTEEN_PUBLIC_URL:?}
    CANTEEN_ADMIN_PASSWORD: ${CANTEEN_ADMIN_PASSWORD:?}
    CANTEEN_SECRET_KEY: ${CANTEEN_SECRET_KEY:?}
    CANTEEN_DATABASE_URL: postgres://canteen:${POSTGRES_PASSWORD:?}@postgres/canteen
    CANTEEN_REDIS_URL: redis://:${REDIS_PASSWORD:?}@redis
    CANTEEN_AMQP_URL: amqp://canteen:${RABBITMQ_PASSWORD:?}@rabbitmq
    CANTEEN_TRUSTED_PROXIES: &proxy 172.29.81.2
    CANTEEN_METRICS_LISTEN: 0.0.0.0:9464
    CANTEEN_LOG_FORMAT: json
  networks: [front, back]
  # A server starts without Redis or RabbitMQ, and connects when they answer.
  depends_on:
    postgres:
      condition: service_healthy
  # Uploads are shared. An xlsx export is put together in /tmp.
  volumes: ["uploads:/data"]
  tmpfs: [/tmp]
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 30s
  restart: unless-stopped

# nginx looks the servers' addresses up once, so it must restart when one is replaced.
x-upstream: &upstream
  condition: service_healthy
  restart: true

services:
  canteen-1: *server
  canteen-2: *server

  nginx:
    image: nginx:1.28
    ports: ["443:443"]
    volumes:
      - ./nginx.conf:/etc/nginx/conf.d/default.conf:ro
      - ${TLS_DIR:?}:/etc/nginx/tls:ro
    networks:
      front:
        ipv4_address: *proxy
    depends_on:
      canteen-1: *upstream
      canteen-2: *upstream
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: canteen
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["postgres:/var/lib/postgresql/data"]
    networks: [back]
    healthcheck:
      # Over TCP, because the image's first start runs a temporary server on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=canteen]
      interval: 2s
      start_period: 60s
    restart: unless-stopped

  redis:
    image: redis:7
    # Nothing in it needs to survive a restart, or an eviction.
    command: [--requirepass, "${REDIS_PASSWORD:?}", --save, "", --maxmemory, 256mb, --maxmemory-policy, allkeys-lru]
    networks: [back]
    restart: unless-stopped

  rabbitmq:
    image: rabbitmq:4
    # It files its data under the host's name, which would otherwise change with the container.
    hostname: rabbitmq
    environment:
      RABBITMQ_DEFAULT_USER: canteen
      RABBITMQ_DEFAULT_PASS: ${RABBITMQ_PASSWORD:?}
    volumes: ["rabbitmq:/var/lib/rabbitmq"]
    networks: [back]
    restart: unless-stopped

networks:
  front:
    ipam:
      config:
        # The range keeps the proxy's address from being given to another container.
        - subnet: 172.29.81.0/24
          ip_range: 172.29.81.128/25
          gateway: 172.29.81.1
  back:
    internal: true

volumes:
  postgres:
  rabbitmq:
  uploads:

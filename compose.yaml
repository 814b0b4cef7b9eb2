# askback with PostgreSQL, on http://127.0.0.1:8001. There is no default password, key or token:
#
#   (umask 077; printf 'POSTGRES_PASSWORD=%s\nASKBACK_SECRET_KEY=%s\n' $(openssl rand -hex 32) $(openssl rand -hex 32) > .env)
#   docker compose up --build --wait
#   docker compose exec askback askback token add owner
name: askback

services:
  askback:
    build: .
    # For your own tools, make this [serve, /tools.yaml], and add ./tools.yaml:/tools.yaml:ro to the volumes.
    command: [demo]
    environment:
      # The password goes into a URL, so keep it to letters and digits.
      ASKBACK_DATABASE_URL: postgres://askback:${POSTGRES_PASSWORD:?put one from `openssl rand -hex 32` in .env}@postgres/askback
      ASKBACK_SECRET_KEY: ${ASKBACK_SECRET_KEY:?put one from `openssl rand -hex 32` in .env}
    ports:
      - 127.0.0.1:8001:8001
    volumes:
      # It keeps the embedding model.
      - askback:/var/lib/askback
    depends_on:
      postgres:
        condition: service_healthy
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # Actions that are under way finish first.
    stop_grace_period: 1m
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: askback
      POSTGRES_DB: askback
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put one from `openssl rand -hex 32` in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that sets the database up listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, askback]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  askback:
  postgres:

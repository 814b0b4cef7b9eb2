FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/source/target \
    cargo install --locked --path crates/askback --root /built

FROM debian:bookworm-slim
# The certificates are for backends, models and PostgreSQL, and curl is for the health check.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates curl tzdata \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --create-home --home-dir /var/lib/askback askback
COPY --from=build /built/bin/askback /usr/local/bin/askback

USER 10001:10001
WORKDIR /var/lib/askback
# On this address askback refuses --no-auth, so every request needs a user.
ENV HOME=/var/lib/askback \
    ASKBACK_DATA_DIR=/var/lib/askback/data \
    ASKBACK_HOST=0.0.0.0 \
    ASKBACK_PORT=8001
VOLUME /var/lib/askback
EXPOSE 8001
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD curl --silent --show-error --fail --noproxy '*' "http://127.0.0.1:$ASKBACK_PORT/readyz" || exit 1
ENTRYPOINT ["askback"]
CMD ["demo"]

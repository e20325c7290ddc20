# From the repository's root: docker build --file deploy/Dockerfile --tag cupmachine .
FROM rust:1.95-slim-bookworm AS build
COPY . /source
RUN cargo install --locked --path /source --root /built && strip /built/bin/cupmachine

FROM debian:bookworm-slim
# For a database whose certificate comes from a public authority.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /built/bin/cupmachine /usr/local/bin/
RUN install --directory --owner 10001 --group 10001 /data
USER 10001:10001
ENV CUPMACHINE_HOME=/data CUPMACHINE_LISTEN=0.0.0.0:7878
VOLUME /data
EXPOSE 7878
HEALTHCHECK --interval=10s CMD ["cupmachine", "rooms", "--server", "127.0.0.1:7878"]
ENTRYPOINT ["cupmachine"]
CMD ["serve"]

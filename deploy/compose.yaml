# PostgreSQL, two nodes and a proxy. See docs/deploy.md for .env and tls/.
name: cupmachine

x-node: &node
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    CUPMACHINE_DB: postgres://cupmachine@database/cupmachine
    PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in deploy/.env}
    CUPMACHINE_OPERATOR_KEY: ${CUPMACHINE_OPERATOR_KEY:?set CUPMACHINE_OPERATOR_KEY in deploy/.env}
    CUPMACHINE_TRUST_PROXY: 172.28.78.10
  depends_on:
    database:
      condition: service_healthy
  restart: unless-stopped
  stop_grace_period: 30s
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits:
    nofile: 65536

services:
  database:
    image: postgres:15
    environment:
      POSTGRES_USER: cupmachine
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in deploy/.env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which the image's first, temporary server does not answer.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, cupmachine]
      interval: 2s
      retries: 30
    restart: unless-stopped

  # nginx looks a name up only once, so the nodes keep their addresses.
  node1:
    <<: *node
    networks:
      default:
        ipv4_address: 172.28.78.11

  node2:
    <<: *node
    networks:
      default:
        ipv4_address: 172.28.78.12

  proxy:
    image: nginx:1.28
    ports: ["80:80", "443:443"]
    configs:
      - source: nginx
        target: /etc/nginx/nginx.conf
    volumes:
      - ./nginx/site.conf:/etc/nginx/site.conf:ro
      - ./tls:/etc/cupmachine/tls:ro
    networks:
      default:
        ipv4_address: 172.28.78.10
    depends_on: [node1, node2]
    restart: unless-stopped
    ulimits:
      nofile: 65536

configs:
  nginx:
    content: |
      user nginx;
      worker_processes auto;
      events { worker_connections 60000; }
      http {
          upstream cupmachine {
              least_conn;
              server 172.28.78.11:7878 fail_timeout=2s;
              server 172.28.78.12:7878 fail_timeout=2s;
          }
          include /etc/nginx/site.conf;
      }

networks:
  default:
    ipam:
      config:
        - subnet: 172.28.78.0/24
          ip_range: 172.28.78.128/25

volumes:
  database:

# A server, Mosquitto and a relay. docs/deployment.md says how to put the passwords in .env.
name: handcast

x-handcast: &handcast
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits:
    nofile: 10240
  depends_on: [broker]

services:
  server:
    <<: *handcast
    command: [serve]
    environment:
      HANDCAST_LANGUAGE: ${LANGUAGE_SPOKEN:-zh}
      HANDCAST_PUBLIC_URL: ${SERVER_URL:-http://localhost:8000}
      HANDCAST_RELAY_URL: ${RELAY_URL:-http://localhost:8001}
      HANDCAST_ALLOW_HOST: server
      HANDCAST_MQTT: mqtt://broker
      HANDCAST_MQTT_USERNAME: server
      HANDCAST_MQTT_PASSWORD: ${SERVER_PASSWORD:?set it in deploy/.env}
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["home:/data"]
    tmpfs: [/tmp]

  relay:
    <<: *handcast
    command: [relay]
    environment:
      HANDCAST_PUBLIC_URL: ${RELAY_URL:-http://localhost:8001}
      HANDCAST_ALLOW_HOST: relay
      HANDCAST_MQTT: mqtt://broker
      HANDCAST_MQTT_USERNAME: relay
      HANDCAST_MQTT_PASSWORD: ${RELAY_PASSWORD:?set it in deploy/.env}
    ports: ["${RELAY_ADDRESS:-127.0.0.1}:8001:8000"]
    tmpfs: [/tmp, "/data:uid=10001,gid=10001,mode=700"]

  # No port is published: only the two services above can reach it.
  broker:
    image: eclipse-mosquitto:2
    restart: unless-stopped
    security_opt: ["no-new-privileges:true"]
    environment:
      SERVER_PASSWORD: ${SERVER_PASSWORD:?set it in deploy/.env}
      RELAY_PASSWORD: ${RELAY_PASSWORD:?set it in deploy/.env}
      SPEAKER_PASSWORD: ${SPEAKER_PASSWORD:-}
    volumes: ["./mosquitto:/handcast:ro"]
    tmpfs: [/mosquitto/config]
    # Mosquitto wants files that are its own and private, which a mounted folder's are not.
    command:
      - sh
      - -ec
      - |
        umask 077
        cd /mosquitto/config
        cp /handcast/* .
        printf 'server:%s\nrelay:%s\n' "$$SERVER_PASSWORD" "$$RELAY_PASSWORD" > passwords
        [ -z "$$SPEAKER_PASSWORD" ] || printf 'speaker:%s\n' "$$SPEAKER_PASSWORD" >> passwords
        mosquitto_passwd -U passwords
        [ "$$(id -u)" != 0 ] || chown -R mosquitto:mosquitto .
        exec mosquitto -c mosquitto.conf

volumes:
  home:

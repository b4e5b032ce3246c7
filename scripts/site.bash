# The steps of scripts/run. It runs them in the site's folder, having set root, bin, dir, port and
# limits.
# shellcheck shell=bash disable=SC2154
PATH=$PATH:/usr/sbin
pg_bin=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)
children=()
# Linux shares the CPU among sessions, as systemd does among units, and each of PostgreSQL's processes
# is one. In a single session, the pools and nginx would together get the share of one query.
own_session=(setpriv --pdeathsig TERM setsid)

# A socket's path must be short, and DIR may not be.
sockets=$(mktemp -d /tmp/breakroom.XXXXXX)
mkdir -m 700 "$sockets/pg"
# Installed, the whole snapshot is in memory. Here only the file that must reach no disk is.
debts=$(mktemp /dev/shm/breakroom.XXXXXX)
mkdir "$sockets/snapshot"
ln -s "$debts" "$sockets/snapshot/debts"
export PGHOST=$sockets/pg PGPORT=5432 PGUSER=breakroom PGDATABASE=breakroom

# PostgreSQL refuses to run as root, and DIR may lie where only root can look.
as_postgres=()
if ((EUID == 0)); then
  chmod 711 "$sockets"
  mkdir -p postgres
  chown postgres: postgres "$sockets/pg"
  as_postgres=(setpriv --reuid=postgres --regid=postgres --clear-groups)
  if ! "${as_postgres[@]}" test -w "$dir/postgres"; then
    as_postgres+=(--inh-caps=+dac_read_search --ambient-caps=+dac_read_search)
  fi
fi

write_wrapper() {
  {
    echo '#!/usr/bin/env bash'
    declare -p PGHOST PGPORT PGUSER PGDATABASE
    echo "exec $(printf '%q ' "${@:2}")\"\$@\""
  } >"$1"
  chmod +x "$1"
}

write_settings() {
  touch local.toml
  {
    echo "# Written at each start. Put your own keys in local.toml, as table.key = value."
    while read -r key value; do
      grep -q "^ *$key *=" local.toml || echo "$key = $value"
    done <<EOF
site.url "http://127.0.0.1:$port"
paths.keys "keys.toml"
paths.media "media"
paths.site "site"
paths.snapshot "$sockets/snapshot"
paths.share "$root"
paths.media_helper "$bin/breakroom-media"
mail.directory "mail"
backup.directory "backups"
limits.enabled $limits
EOF
    cat local.toml
  } >breakroom.toml
  ln -sfn "$sockets" sockets
  write_wrapper breakroom "$bin/breakroom" --config "$dir/breakroom.toml"
  # For example: DIR/pg psql, DIR/pg pg_dump or DIR/pg pg_ctl stop.
  write_wrapper pg "${as_postgres[@]}" env "PATH=$pg_bin:$PATH" "PGDATA=$dir/postgres"
}

# Waits for the command to succeed while process $2 lives, or fails with the end of log $1.
await() {
  until "${@:3}"; do
    if ! kill -0 "$2" 2>/dev/null; then
      tail -n 5 "log/$1.log" >&2
      exit 1
    fi
    sleep 0.05
  done
}

start_postgres() {
  if [[ ! -f postgres/PG_VERSION ]]; then
    ./pg initdb --username=breakroom --auth=trust --locale=C.UTF-8 --no-sync >/dev/null
  fi
  ./pg postgres -k "$PGHOST" -c listen_addresses= -c log_checkpoints=off -c log_error_verbosity=terse \
    -c log_min_error_statement=panic -c log_parameter_max_length=0 >>log/postgres.log 2>&1 &
  await postgres $! "$pg_bin/pg_isready" --quiet --dbname=postgres
  "$pg_bin/psql" -Xc '' 2>/dev/null || "$pg_bin/createdb" breakroom
}

add_demo() {
  ./breakroom domain add example.com --company Example
  ./breakroom board add talk --title "Water cooler"
  ./breakroom board add pay --title "Pay and offers"
  ./breakroom board add lounge --title "Members' lounge" --members
  ./breakroom board add example --title "People of Example" --domain example.com
  ./breakroom demo "$root/cmd/admin/demo/threads.toml"
}

# Starts the command again whenever it ends, as systemd does. Its own id is in NAME.pid.
keep_running() {
  (
    # A program that is just starting can miss a signal.
    trap 'while kill $! 2>/dev/null; do sleep 0.1; done; wait; exit' TERM
    while true; do
      "${@:2}" &
      echo $! >"$sockets/$1.new"
      mv "$sockets/$1.new" "$sockets/$1.pid"
      if ! wait $!; then sleep 0.5; fi
    done
  ) >>"log/$1.log" 2>&1 &
  children+=($!)
}

# The pool's unit gives its environment, and with it the number of workers.
start_pool() {
  local environment
  mapfile -t environment < <(sed -n 's/^Environment=//p' "$root/systemd/breakroom-$1.service")
  local -x "${environment[@]}"
  keep_running "$1" "${own_session[@]}" spawn-fcgi -n -s "$sockets/$1.sock" -M 0600 -b 4096 -- \
    "$bin/breakroom-fcgi" "$dir/breakroom.toml" "$WORKERS"
  await "$1" $! test -S "$sockets/$1.sock"
}

start_programs() {
  "$bin/breakroom-fcgi" --check breakroom.toml
  keep_running refresher "$bin/breakroom-refresher" "$dir/breakroom.toml"
  local refresher=$!
  for pool in pages slow uploads search bulk; do start_pool $pool; done
  await refresher $refresher test -e "$sockets/snapshot/confirmed"
  keep_running mail ./breakroom job mail
  keep_running videos ./breakroom job videos
  keep_running housekeeping sh -c './breakroom job housekeeping; exec sleep 3600'
}

start_nginx() {
  # The connections and the open files are those that setup gives nginx, if this user may have them.
  local file text open_files=16384
  (ulimit -n $open_files) 2>/dev/null || open_files=$(ulimit -Hn)
  for file in "$root"/nginx/*.conf; do
    text=$(<"$file")
    text=${text//\/run\/breakroom/"$sockets"}
    text=${text//\/var\/lib\/breakroom/"$dir"}
    text=${text//\/run\/nginx-/"$dir/nginx/cache/"}
    text=${text//\/usr\/share\/breakroom\/nginx/"$dir/nginx"}
    text=${text//\/usr\/share\/breakroom\/script.js/"$bin/script.js"}
    text=${text//\/usr\/share\/breakroom/"$root"}
    if $limits; then echo "$text"; else grep -vE '^ *limit_(req|conn) ' <<<"$text"; fi >"nginx/${file##*/}"
  done
  cat >nginx/nginx.conf <<EOF
$( ((EUID != 0)) || echo 'user root;')
daemon off;
pid "$sockets/nginx.pid";
worker_processes auto;
worker_rlimit_nofile $open_files;
events { worker_connections 8192; }
http {
    include /etc/nginx/mime.types;
    error_log /dev/null emerg;
    $(printf '%s_temp_path temp;\n' client_body fastcgi proxy scgi uwsgi)
    include http.conf;
    include extra*.conf;
    server { listen 127.0.0.1:$port backlog=4096; include site.conf; }
    server { listen unix:$sockets/metrics.sock; include metrics.conf; }
}
EOF
  rm -rf nginx/cache/*
  "${own_session[@]}" nginx -p "$dir/nginx" -c nginx.conf -e stderr >>log/nginx.log 2>&1 &
  nginx=$!
  children+=("$nginx")
  await nginx "$nginx" test -s "$sockets/nginx.pid"
}

stop_site() {
  trap '' INT TERM HUP
  if ((${#children[@]} > 0)); then
    kill "${children[@]}" 2>/dev/null || true
    wait "${children[@]}" || true
  fi
  ./pg pg_ctl stop --mode=fast --silent 2>/dev/null || true
  rm -rf "$sockets" sockets "$debts"
}

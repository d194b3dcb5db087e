#!/bin/sh
# Starts Compose's Redis, in its data directory. The arguments go to redis-server.
set -eu

# A power cut can leave zeros or half a write at the end of the append-only file.
mend_tail() {
    file=appendonlydir/$(tail -n 1 "$1" | cut -d ' ' -f 2)
    verdict=$(redis-check-aof "$file") && return
    good=$(echo "$verdict" | sed -n 's/^AOF analyzed.*ok_up_to=\([0-9]*\).*/\1/p')
    # A move is a transaction, which ends with EXEC.
    if [ -z "$good" ] || tail -c "+$((good + 1))" "$file" | tr -d '\000\r' | grep -qix exec; then
        echo "$file is damaged, and moves may follow the damage, so nothing was cut."
        echo "Keep a copy of it, then restore a backup: see docs/operating.md."
        exit 1
    fi
    copy=damaged-$(date -u +%Y%m%d-%H%M%S).aof
    cp "$file" "$copy" || { rm -f "$copy"; exit 1; }
    sync
    truncate -s "$good" "$file"
    echo "The append-only file ended in zeros or an unfinished write, which has been cut off."
    echo "The file as it was is kept as $PWD/$copy."
}

manifest=appendonlydir/appendonly.aof.manifest
if [ -f "$manifest" ]; then mend_tail "$manifest"; fi

# Redis's own cut can leave a transaction open, which later writes would then join.
exec redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction \
    --aof-load-truncated no "$@"

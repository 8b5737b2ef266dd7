#!/bin/sh
# Installs those of these Debian packages that are missing. On another system it only names them.
set -eu
if ! command -v apt-get >/dev/null; then
  echo "Install these if you do not have them: $*"
  exit 0
fi
missing=
for package; do
  dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || command -v "$package" >/dev/null ||
    missing="$missing $package"
done
[ -n "$missing" ] || exit 0
[ "$(id -u)" = 0 ] && as_root= || as_root=sudo
$as_root apt-get update -qq
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing

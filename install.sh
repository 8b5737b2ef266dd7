#!/bin/sh
# Makes this Raspberry Pi a box, or upgrades it. With --voice it adds the voice judge; other options go to panicbox install.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
home=/opt/panicbox
fail() { echo "install.sh: $1. Nothing was changed." >&2; exit 2; }

grep -qs "Raspberry Pi" /sys/firmware/devicetree/base/model || fail "this is not a Raspberry Pi; on a laptop, use make run"
grep -qsE '^VERSION_CODENAME=(bookworm|trixie)$' /etc/os-release || fail "it needs Raspberry Pi OS Bookworm or Trixie"
[ "$(dpkg --print-architecture)" = arm64 ] || fail "it needs the 64-bit Raspberry Pi OS"
[ "$(id -u)" = 0 ] || fail "it needs root: sudo ./install.sh"

known_country() {
  cut -f1 /usr/share/zoneinfo/iso3166.tab | grep -x '[A-Z][A-Z]' | grep -qixF -e "$1" ||
    fail "--country: '$1' is not an ISO 3166 country code, such as GB or US"
}

extra=
for option do
  shift
  case $option in
    --country) known_country "${1-}" ;;
    --country=*) known_country "${option#*=}" ;;
  esac
  case $option in
    --voice) extra='[voice]' ;;
    --dry-run) fail "for a dry run, use panicbox install --dry-run" ;;
    *) set -- "$@" "$option" ;;
  esac
done

apt-get update
apt-get install -y --no-install-recommends python3-venv ${extra:+libportaudio2}
python3 -m venv "$home"
"$home/bin/pip" install --upgrade "$here$extra"
"$home/bin/panicbox" install "$@"
if [ -n "$extra" ]; then "$home/bin/panicbox" fetch-model --data /var/lib/panicbox; fi

#!/bin/sh
# Runs inside cage: chooses the picture's size and the sound's way out, and becomes the browser.
sys=${1:-/sys}

# cage takes a television's preferred mode, and a Pi 4 shows 4K at only 30 Hz. Before 0.1.5 it cannot be told otherwise.
timeout 5 wlr-randr | awk '
  /^[^ ]/ { output = $1 }
  $2 == "px," && /current/ && $1 + 0 > 1920 { large[output] = 1 }
  $1 == "1920x1080" && $3 + 0 < 61 && $3 + 0 > rate[output] + 0 { rate[output] = $3 }
  END { for (output in large) if (rate[output]) print output, rate[output] }
' | while read -r output rate; do timeout 5 wlr-randr --output "$output" --mode "1920x1080@${rate}Hz"; done

# With no sound server, ALSA plays on card 0, wherever the picture is. A Pi with one HDMI port does not number its card.
for port in 1:vc4hdmi 1:vc4hdmi0 2:vc4hdmi1; do
  if grep -qsx connected "$sys"/class/drm/card*-HDMI-A-"${port%:*}"/status &&
    grep -qsx "${port#*:}" "$sys"/class/sound/card*/id; then
    export ALSA_CARD="${ALSA_CARD:-${port#*:}}"
  fi
done

# The profile is in memory: it spares the SD card, and a pulled plug leaves no "restore pages" bubble.
profile="$XDG_RUNTIME_DIR/chromium"
rm -rf "$profile"
exec "$(command -v chromium || command -v chromium-browser)" \
  --kiosk --ozone-platform=wayland --user-data-dir="$profile" --disk-cache-size=1 \
  --autoplay-policy=no-user-gesture-required --no-first-run --noerrdialogs --no-memcheck \
  --disable-background-networking --disable-component-update --disable-sync --disable-features=Translate \
  --password-store=basic 'http://localhost:8080/?kiosk'

#!/bin/sh
# Copies Preact and htm, at the versions in package.json, to where the pages load them.
set -eu
cd "$(dirname "$0")/.."
to=web/static/vendor
# A browser cannot resolve the bare name "preact" without an import map, which the pages' CSP forbids.
copy() { sed -e 's|from"preact"|from"./preact.js"|' -e '/^\/\/# sourceMappingURL/d' "node_modules/$1" >"$to/$2"; }
copy preact/dist/preact.mjs preact.js
copy preact/hooks/dist/hooks.mjs hooks.js
copy htm/dist/htm.mjs htm.js
cp node_modules/preact/LICENSE "$to/PREACT-LICENSE"
cp node_modules/htm/LICENSE "$to/HTM-LICENSE"
echo 'export * from "preact";' >"$to/preact.d.ts"
echo 'export * from "preact/hooks";' >"$to/hooks.d.ts"
echo 'export { default } from "htm";' >"$to/htm.d.ts"

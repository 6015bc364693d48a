#!/usr/bin/env bash
# Installs the committed source outside the checkout, from a tarball and from git, and runs the main job with each.
set -euo pipefail
repository=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

main_job() {
  local folder
  folder=$(mktemp -d -p "$scratch")
  mkdir "$folder/home" "$folder/project"
  cp "$repository/docs/example/mcpform.yaml" "$folder/project"
  local run=(env -i -C "$folder/project" PATH="$PATH" HOME="$folder/home" TMPDIR="$folder" XDG_RUNTIME_DIR="$folder")
  "${run[@]}" "$1" install >/dev/null
  grep -qF '${NOTES_TOKEN}' "$folder/project/.mcp.json"
  "${run[@]}" "$1" install --check >/dev/null
  local launcher=$folder/home/.local/share/mcpform/launcher.cjs
  [[ $("${run[@]}" WORD=works node "$launcher" run -- echo '{{WORD}}') == works ]]
}

(cd "$repository" && npm pack --silent --pack-destination "$scratch" >/dev/null)
npm install --silent --global --prefix "$scratch/global" "$scratch"/mcpform-*.tgz
main_job "$scratch/global/bin/mcpform"
size=$(du -sk --exclude=node_modules/@napi-rs "$scratch/global/lib/node_modules/mcpform" | cut -f1)
echo "From a tarball: works, and takes $size KiB without the keychain module."
((size < 8600))

mkdir "$scratch/user" && cd "$scratch/user"
echo '{ "type": "module" }' >package.json
npm install --silent "git+file://$repository#$(git -C "$repository" rev-parse HEAD)"
main_job "$scratch/user/node_modules/.bin/mcpform"
echo "import { install, type InstallReport } from 'mcpform'; export const run: () => Promise<InstallReport> = install;" >use.ts
"$repository/node_modules/.bin/tsc" --noEmit --strict --module nodenext use.ts
node -e "import('mcpform').then(({ install }) => process.exit(typeof install === 'function' ? 0 : 1))"
echo 'From git: works, as a command and as a typed library.'

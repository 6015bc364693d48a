#!/usr/bin/env bash
# Installs the committed source outside the checkout, from a tarball and from git, and runs the main job with each.
set -Eeuo pipefail
repository=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "Failed at line $LINENO: $BASH_COMMAND" >&2' ERR

# Usage: main_job FOLDER_OF_MCPFORM FOLDER_OF_NODE
main_job() {
  local folder secret=made-up-7Qx2Lw9Zk4
  folder=$(mktemp -d -p "$scratch")
  local home=$folder/home project=$folder/project received=$folder/received.json
  mkdir "$home" "$project"
  local run=(env -i -C "$project" PATH="$1:$2:/usr/bin:/bin" HOME="$home" TMPDIR="$folder" XDG_RUNTIME_DIR="$folder")
  cp "$repository/test/conformance/recorder.cjs" "$folder"
  cat >"$project/.mcp.json" <<JSON
{ "mcpServers": { "notes": {
  "command": "node", "args": ["$folder/recorder.cjs", "$received"], "env": { "NOTES_TOKEN": "$secret" }
} } }
JSON

  "${run[@]}" mcpform init --yes --save --store file >/dev/null
  local targets=(--target claude-code,claude-desktop)
  "${run[@]}" mcpform install "${targets[@]}" >/dev/null
  "${run[@]}" mcpform install "${targets[@]}" --check >/dev/null
  "${run[@]}" mcpform verify >/dev/null

  # The project's entry finds mcpform on the PATH. The user's names Node and a copy of the launcher.
  for file in "$project/.mcp.json" "$home/.config/Claude/claude_desktop_config.json"; do
    [[ $(<"$file") != *"$secret"* ]]
    "${run[@]}" node "$repository/test/package/start-entry.mjs" "$file" notes
    grep -qF "\"NOTES_TOKEN\":\"$secret\"" "$received"
    rm "$received"
  done
}

(cd "$repository" && npm pack --silent --pack-destination "$scratch" >/dev/null)
npm install --silent --global --prefix "$scratch/global" "$scratch"/mcpform-*.tgz
# These are other builds of Node than the one that made the tarball, as a user's is.
for version in 20.19 22 24; do
  node_folder=$("$repository/test/support/from-conda" "node/$version" "nodejs=$version")/bin
  main_job "$scratch/global/bin" "$node_folder"
  echo "From a tarball: works on Node $("$node_folder/node" --version)."
done
size=$(du -sk --exclude=node_modules/@napi-rs "$scratch/global/lib/node_modules/mcpform" | cut -f1)
echo "The package takes $size KiB without the keychain module."
((size < 8600))

mkdir "$scratch/user" && cd "$scratch/user"
echo '{ "type": "module" }' >package.json
npm install --silent "git+file://$repository#$(git -C "$repository" rev-parse HEAD)"
main_job "$scratch/user/node_modules/.bin" "$(dirname "$(command -v node)")"
echo "import { install, type InstallReport } from 'mcpform'; export const run: () => Promise<InstallReport> = install;" >use.ts
"$repository/node_modules/.bin/tsc" --noEmit --strict --module nodenext use.ts
node -e "import('mcpform').then(({ install }) => process.exit(typeof install === 'function' ? 0 : 1))"
echo 'From git: works, as a command and as a typed library.'

# Builds a binary for each system. Pushing a tag such as v0.1.0 also drafts a release that holds them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {name: linux-x86_64, os: ubuntu-24.04, linking: +crt-static}
          - {name: linux-arm64, os: ubuntu-24.04-arm, linking: +crt-static}
          - {name: macos-arm64, os: macos-15, linking: -crt-static}
          - {name: macos-x86_64, os: macos-15-intel, linking: -crt-static}
          - {name: windows-x86_64, os: windows-2025, linking: +crt-static}
    runs-on: ${{ matrix.os }}
    env:
      PACKAGE: rhaid-${{ matrix.name }}
      RUSTFLAGS: -C target-feature=${{ matrix.linking }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - name: Build
        # Naming the target keeps the static flag away from build scripts and macros.
        run: cargo install --locked --path . --target "$(rustc --print host-tuple)" --root installed
      - name: Play the built-in packs from an empty folder
        run: |
          rhaid=$PWD/installed/bin/rhaid
          cd "$(mktemp -d)"
          "$rhaid" new
          "$rhaid" check warrior.rhai
          for pack in dungeon duel hex yatzy war; do "$rhaid" pack check "$pack"; done
      - name: Pack
        run: |
          mkdir "$PACKAGE" dist
          cp installed/bin/* README.md LICENSE-* "$PACKAGE"
          cp -r docs "$PACKAGE"
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "dist/$PACKAGE.zip" "$PACKAGE"
          else
            tar -czf "dist/$PACKAGE.tar.gz" "$PACKAGE"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.PACKAGE }}
          path: dist/*

  extension:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: npm ci --ignore-scripts && npm run package
        working-directory: editors/vscode
      - uses: actions/upload-artifact@v4
        with:
          name: rhaid-vscode
          path: editors/vscode/dist/rhaid-vscode.vsix

  release:
    if: github.ref_type == 'tag'
    needs: [build, extension]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: |
          sha256sum rhaid-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes rhaid-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

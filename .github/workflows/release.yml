# Builds the playground, and a binary for each system with the playground inside. Pushing a tag such as v0.1.0
# also drafts a release that holds them, and publishes the playground to GitHub Pages.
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
  playground:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: web/build
      - uses: actions/upload-artifact@v4
        with:
          name: rhaid-playground
          path: web/dist/playground.html
      # The built page is not in git, so cargo takes it for an uncommitted change.
      - run: cargo package --locked --no-verify --allow-dirty
      - uses: actions/upload-artifact@v4
        with:
          name: rhaid-crate
          path: target/package/*.crate

  pages:
    if: github.ref_type == 'tag'
    needs: [playground, build]
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: rhaid-playground
          path: site
      - run: cp site/playground.html site/index.html
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site
      - id: publish
        uses: actions/deploy-pages@v4

  build:
    needs: playground
    strategy:
      fail-fast: false
      matrix:
        include:
          # musl, because a static glibc loads the host's modules to look up a name, and may crash.
          - {name: linux-x86_64, os: ubuntu-24.04, target: x86_64-unknown-linux-musl, linking: +crt-static}
          - {name: linux-arm64, os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl, linking: +crt-static}
          - {name: macos-arm64, os: macos-15, target: aarch64-apple-darwin, linking: -crt-static}
          - {name: macos-x86_64, os: macos-15-intel, target: x86_64-apple-darwin, linking: -crt-static}
          - {name: windows-x86_64, os: windows-2025, target: x86_64-pc-windows-msvc, linking: +crt-static}
    runs-on: ${{ matrix.os }}
    env:
      PACKAGE: rhaid-${{ matrix.name }}
      RUSTFLAGS: -C target-feature=${{ matrix.linking }}
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --target "$TARGET" && rustup default 1.95
      - name: Install a C compiler for musl
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update && sudo apt-get install --yes musl-tools
          echo "CC_${TARGET//-/_}=musl-gcc" >> "$GITHUB_ENV"
      - uses: actions/download-artifact@v4
        with:
          name: rhaid-playground
          path: web/dist
      - name: Build
        run: .ci/dist "$TARGET"
      - name: Play the built-in packs from an empty folder
        run: |
          rhaid=$PWD/target/dist/bin/rhaid
          cd "$(mktemp -d)"
          "$rhaid" new
          "$rhaid" check warrior.rhai
          "$rhaid" web --pack duel
          packs=$("$rhaid" pack list | awk 'NR > 1 { print $1 }')
          [[ $packs == *dungeon* ]]
          for pack in $packs; do "$rhaid" pack check "$pack"; done
      - name: Pack
        run: |
          mkdir "$PACKAGE" dist
          cp target/dist/bin/* README.md LICENSE-* "$PACKAGE"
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
          pattern: rhaid-*
          merge-multiple: true
      - run: |
          sha256sum rhaid-* playground.html > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes rhaid-* playground.html SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

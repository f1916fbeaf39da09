# Runs `cargo test` on each system. The linters and the playground's tests are in .ci/run.
name: Test

on:
  push:
    branches: ["**"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cargo/registry
            target
          key: test-${{ matrix.os }}-${{ hashFiles('Cargo.toml', 'Cargo.lock') }}
      - name: Install the programs that some tests use
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update && sudo apt-get install --yes neovim parallel poppler-utils strace
          npm ci --prefix web --no-audit --no-fund --ignore-scripts
          # The runner's Chromium needs user namespaces for its sandbox.
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: cargo test --locked --no-fail-fast

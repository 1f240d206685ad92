# Tests the game on every push, and packs it for Linux, Windows, macOS and the web. Its files are the run's artifacts.
name: Test and pack

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  pack:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux executable requires the glibc version that it was built with, so it is built on Debian 12.
          - { name: linux, runner: ubuntu-latest, container: "rust:bookworm", target: desktop }
          - { name: windows, runner: windows-latest, target: desktop }
          - { name: macos-arm, runner: macos-latest, target: desktop }
          - { name: macos-intel, runner: macos-26-intel, target: desktop }
          - { name: web, runner: ubuntu-latest, target: web }
    steps:
      - uses: actions/checkout@v5

      - name: Install Rust
        run: rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown && rustup default stable

      - name: Install the window's libraries and jq
        if: matrix.name == 'linux'
        run: apt-get update && apt-get install --yes jq pkg-config libudev-dev libasound2-dev

      - name: Install oxcade-tools from the same source as oxcade
        run: |
          oxcade=$(cargo metadata --format-version 1 | jq '.packages[] | select(.name == "oxcade")')
          if [[ $(jq -j .source <<<"$oxcade") == registry+* ]]; then
            cargo install --locked oxcade-tools --version "$(jq -j .version <<<"$oxcade")"
          else
            manifest=$(jq -j .manifest_path <<<"$oxcade")
            cargo install --locked --path "${manifest%Cargo.toml}tools"
          fi

      - name: Test
        id: test
        run: cargo test --no-default-features

      - name: Report the goldens that failed
        if: failure() && steps.test.outcome == 'failure'
        run: oxcade-tools review --html target/review

      - uses: actions/upload-artifact@v7
        if: failure() && steps.test.outcome == 'failure'
        with:
          name: review-${{ matrix.name }}
          path: target/review

      - name: Pack
        run: oxcade-tools pack --only ${{ matrix.target }} --out dist

      # `archive: false` uploads one file as it is, and not inside another zip.
      - name: Upload the archive
        uses: actions/upload-artifact@v7
        with:
          path: |
            dist/*.zip
            dist/*.tar.gz
          archive: false
          if-no-files-found: error

      - name: Upload the HTML file
        if: matrix.target == 'web'
        uses: actions/upload-artifact@v7
        with:
          path: dist/*.html
          archive: false
          if-no-files-found: error

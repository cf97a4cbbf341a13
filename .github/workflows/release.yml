# Pushing a tag such as v1.2.0 builds and tests Packmule on each system, and attaches the archives
# to a draft release. Starting it by hand does the same without the release.
name: Release

on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          # Linked statically, so that it runs on any distribution.
          - { runner: ubuntu-latest, target: x86_64-unknown-linux-musl }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
          - { runner: macos-latest, target: aarch64-apple-darwin }
    env:
      TARGET: ${{ matrix.target }}
      # Without this, the Windows binary needs the Visual C++ runtime to be installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - name: Install Rust
        run: |
          rustup toolchain install stable --profile minimal --target "$TARGET"
          rustup default stable

      - name: Test
        run: cargo test --locked

      - name: Build
        run: cargo build --locked --profile dist --target "$TARGET"

      - name: Make the archive
        run: |
          name="packmule-$TARGET"
          program=packmule
          if [ "$RUNNER_OS" = Windows ]; then program=packmule.exe; fi
          mkdir "$name" archives
          cp -R "target/$TARGET/dist/$program" README.md LICENSE-* docs "$name"
          "$name/$program" --version
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "archives/$name.zip" "$name"
          else
            tar -czf "archives/$name.tar.gz" "$name"
          fi

      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.target }}
          path: archives/
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          merge-multiple: true

      - name: Attach the archives to a draft release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum packmule-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" packmule-* SHA256SUMS --draft --verify-tag \
            --title "Packmule $GITHUB_REF_NAME" --notes "See docs/changelog.md for what has changed."

name: Test

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 2 * * 0"

permissions:
  contents: read

concurrency:
  group: test-${{ github.event_name }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: ${{ github.event_name == 'schedule' && 180 || 45 }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
      # The lab needs root. CI=true turns a skipped test into a failure.
      - run: sudo env "PATH=$PATH" "JAVA_HOME=$JAVA_HOME" CI=true scripts/test ${{ github.event_name == 'schedule' && '-Dthorough' || '' }}
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: packaging/target/wooly-provision*

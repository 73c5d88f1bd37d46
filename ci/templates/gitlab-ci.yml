# Gates libunwind or elfutils with unwindcheck. Copy it to .gitlab-ci.yml in the unwinder's repository, or
# include it from there, and fill in the two variables.
variables:
  # Where unwindcheck is cloned from, and the commit or tag to use.
  UNWINDCHECK_REPOSITORY: ""
  UNWINDCHECK_REF: ""

.unwindcheck:
  stage: test
  image: debian:12
  before_script:
    - |
      apt-get update && apt-get install --yes --no-install-recommends ca-certificates git
      git clone --no-checkout "${UNWINDCHECK_REPOSITORY:?fill it in}" "$HOME/unwindcheck"
      git -C "$HOME/unwindcheck" checkout --quiet "${UNWINDCHECK_REF:?fill it in}"

unwindcheck-shard:
  extends: .unwindcheck
  parallel: 4
  # A new finding (status 1) is left for the merge to report. --html makes the shard keep its instructions.
  script:
    - |
      "$HOME/unwindcheck/ci/setup" checkout
      mkdir -p shards
      "$HOME/unwindcheck/ci/check" --source . --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" \
        --json "shards/$CI_NODE_INDEX.json" --html "$HOME/shard.html" || test $? = 1
  artifacts:
    when: always
    expire_in: 1 week
    paths: [shards/]

unwindcheck-merge:
  extends: .unwindcheck
  needs: [unwindcheck-shard]
  when: always
  script:
    - |
      "$HOME/unwindcheck/ci/build" unwindcheck
      mkdir -p report
      "$HOME/unwindcheck/build/bin/unwindcheck" merge shards/*.json --json report/report.json \
        --junit report/junit.xml --markdown report/summary.md --html report/report.html
  artifacts:
    when: always
    paths: [report/]
    reports:
      junit: report/junit.xml

# shellcheck shell=bash
# What the fetch scripts share: a cache, and an apt with package lists of its own that needs no root.

fail() {
  echo "${0##*/}: $*" >&2
  exit 2
}

codename=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
# A script may name another release of Debian, which is then sought on the same mirrors.
release=$codename

# Usage: cached KIND NAME
cached() { realpath -m "${UNWINDCHECK_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/unwindcheck}/$1/$release/$2"; }

# Prints "URI SUITE" for each of apt's repositories that may be this release of Debian.
mirrors() {
  # shellcheck disable=SC2016 # These are apt's placeholders.
  apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE)' 'Component: main' |
    grep -E " ($codename|(old)*stable|testing|unstable|sid)\$" | sort -u -k 2,2 -k 1,1
}

# Usage: apt_from URI SUITE TYPE ARGUMENT...
# Only Debian's keys are trusted, which rules out a third-party repository that uses Debian's suite names.
apt_from() {
  echo "$3 [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $1 $2 main" >sources.list
  shift 3
  mkdir -p lists/partial
  cat >apt.conf <<END
Dir::Etc::SourceList "$PWD/sources.list";
Dir::Etc::SourceParts "/dev/null";
Dir::State::Lists "$PWD/lists";
Dir::State::status "/dev/null";
Dir::Cache "$PWD";
#clear APT::Default-Release;
#clear APT::Update;
END
  if [[ -v debian_arch ]]; then
    echo "APT::Architecture \"$debian_arch\"; APT::Architectures \"$debian_arch\";" >>apt.conf
  fi
  apt-get -c apt.conf update && apt-get -c apt.conf "$@"
}

# Usage: download LOG WHAT deb|deb-src ARGUMENT...
# Runs apt-get in the current directory, against the first mirror that works.
download() {
  local log=$1 what=$2 uri suite
  shift 2
  while read -r uri suite; do
    if [[ $release != "$codename" ]]; then suite=$release; fi
    if apt_from "$uri" "$suite" "$@" </dev/null >>"$log" 2>&1; then return; fi
  done < <(mirrors)
  [[ -s $log ]] || fail "apt has no mirror of Debian $codename; add one to its sources"
  fail "cannot fetch $what; check apt's Debian mirror (apt's output is in $log)"
}

# Usage: fetch_once TREE WHAT deb|deb-src ARGUMENT...
# Unless TREE exists, downloads WHAT and has the script's `unpack` fill the folder "unpacked".
fetch_once() {
  local tree=$1 lock
  shift
  if [[ ! -d $tree ]]; then
    mkdir -p "${tree%/*}" || fail "cannot create the cache; set UNWINDCHECK_CACHE to a writable directory"
    exec {lock}>"$tree.lock"
    flock "$lock"
  fi
  if [[ ! -d $tree ]]; then
    echo "Fetching $1 into $tree" >&2
    rm -rf "$tree.partial" "$tree.log"
    mkdir -p "$tree.partial/unpacked"
    cd "$tree.partial" || exit
    download "$tree.log" "$@"
    unpack
    mv unpacked "$tree"
    rm -rf "$tree.partial" "$tree.log"
  fi
}

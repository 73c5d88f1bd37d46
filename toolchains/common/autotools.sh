# shellcheck shell=bash
# shellcheck disable=SC2154 # The script sets autoreconf_needs.
# What the build-* scripts share: an incremental build of a private copy of an autotools tree, in
# OUT_DIR/source and OUT_DIR/objects. They exit with 3 when the tree does not build, else with 2.
export LC_ALL=C

fail() {
  echo "$(basename "$0"): $*" >&2
  exit 2
}

# Runs a step that the tree can break.
logged() {
  "$@" >>"$out/build.log" 2>&1 && return
  local first
  first=$(grep -m 1 -E '(error|Error): |undefined reference|multiple definition|\*\*\*' "$out/build.log" ||
    tail -n 1 "$out/build.log")
  first=$(sed -E 's#(\.\./)+source/##' <<<"$first")
  echo "$(basename "$0"): $first; see $out/build.log" >&2
  rm -f "$out/unfinished"
  exit 3
}

require_programs() {
  local program
  for program; do
    command -v "$program" >/dev/null || fail "this tree needs $program; run 'ci/setup checkout'"
  done
}

# Takes SOURCE_DIR and OUT_DIR, sets source_dir and out, and changes to the latter.
enter_build() {
  source_dir=$(realpath -m "$1")
  out=$(realpath -m "$2")
  [[ $out/ != "$source_dir"/* && $source_dir/ != "$out"/* ]] ||
    fail "$2 and $1 overlap; build somewhere else (UNWINDCHECK_CACHE moves the cache)"
  if [[ -e $out/source || -e $out/objects ]] && [[ ! -e $out/build.log ]]; then
    fail "$2 holds files that would be overwritten; name a new directory"
  fi
  local compiler=${CC:-gcc}
  host=$($compiler -dumpmachine 2>/dev/null) || fail "cannot run the C compiler '$compiler'; correct CC"
  mkdir -p "$out"/{source,objects,include,lib}
  cd "$out" || exit 2
  exec {lock}>>build.log
  flock "$lock"
  : >build.log
  # A build that was killed may have left half a file that make would trust.
  if [[ -e unfinished ]]; then
    find objects -newer unfinished \( -name '*.o' -o -name '*.a' -o -name '*.l[oa]' \) -delete
  fi
  touch unfinished
}

leave_build() { rm "$out/unfinished"; }

# True for a checkout, and where a patch has left the generated files behind. The slack is for the
# order in which git and tar write files.
needs_autoreconf() {
  [[ -f $source_dir/configure ]] || return 0
  local input output
  while IFS= read -r -d '' input; do
    output=${input%.ac}
    [[ $input == *.am ]] && output=${input%.am}.in
    [[ -f $output ]] || continue
    [[ $input -nt $output ]] && (($(stat -c %Y "$input") > $(stat -c %Y "$output") + 2)) && return 0
  done < <(find "$source_dir" -maxdepth 2 \( -name configure.ac -o -name Makefile.am \) -print0)
  return 1
}

# Files are compared by content and get the time of the copy, so going back to an older file rebuilds
# too. What a build in place has left stays behind. The arguments are more options for rsync.
copy_source() {
  local generated=()
  if needs_autoreconf; then
    generated=('--exclude='{/configure,/aclocal.m4,Makefile.in,config.h.in,/INSTALL,ltmain.sh}
      '--exclude=/m4/'{libtool.m4,'lt*.m4'} '--filter=P /'{config,m4,po}'/***')
  fi
  (cd "$source_dir" && find . -name .git -prune -o -xtype l -printf '/%P\0') |
    rsync --recursive --copy-links --checksum --delete --chmod u+w --from0 --exclude-from=- "${generated[@]}" \
      --exclude={.git,.pc,.deps,.libs,.dirstamp,autom4te.cache,Makefile,config.status,config.h,stamp-h1} \
      --exclude='*.'{o,os,lo,la,a,so,'so.*',gcno,gcda} "$@" "$source_dir/" source/ >>build.log 2>&1 ||
    fail "cannot copy $source_dir; see $out/build.log"
}

# Starts afresh when the build system, the compiler or these options for configure have changed.
configure_if_needed() {
  local wanted
  wanted=$(
    cd "$source_dir" || exit
    echo "${CC:-gcc} $*"
    if needs_autoreconf; then echo autoreconf; fi
    find . -name '.?*' -prune -o -xtype f \( -name configure -o -name '*.a[cm]' -o -name '*.in' -o -name '*.m4' \) \
      -print0 | sort -z | xargs -0 -r sha1sum
  )
  [[ -f configured && $(<configured) == "$wanted" ]] && return
  rm -rf configured objects
  mkdir objects
  if needs_autoreconf; then
    require_programs autoreconf automake "${autoreconf_needs[@]}"
    logged autoreconf --force --install source
  fi
  logged env --chdir objects bash ../source/configure --build="$(gcc -dumpmachine)" --host="$host" "$@"
  echo "$wanted" >configured
}

# libtool cannot link in a directory whose path holds a space, so it gets another name for it.
make_in() (
  cd "objects/$1" || exit
  if [[ $PWD == *[[:space:]]* ]]; then cd "/proc/$BASHPID/cwd" || exit; fi
  MAKEFLAGS='' make -j "$(nproc)" "${@:2}"
)

# The Debian packages that specmine needs, and how to get them. Sourced by bootstrap and CI.

build_packages="gcc libc6-dev make autoconf automake pkg-config libglib2.0-dev libgsl-dev
    libopenblas-pthread-dev libncurses-dev libreadline-dev libjansson-dev libcsv-dev zlib1g-dev
    libexpat1-dev libgraphviz-dev graphviz"
# For record, synth, alike, triage and prose; configure leaves out a part that lacks its own.
part_packages="default-jdk-headless bubblewrap libzip-dev g++ libcadical-dev libstemmer-dev
    wordnet-dev libfann-dev libxgboost-dev liblink-grammar-dev link-grammar-dictionaries-en"
test_packages="libcriterion-dev tmux spin mandoc"

newly_installed=

install_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian. configure names what is missing of these Debian packages:" >&2
        echo "$@" | fold -s >&2
        return
    fi
    missing=
    for package; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    echo "Installing:$missing" >&2
    as_root=
    [ "$(id -u)" = 0 ] || as_root=sudo
    $as_root apt-get update -qq
    $as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends $missing
    newly_installed=$missing
}

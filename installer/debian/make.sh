# shellcheck shell=bash disable=SC2154
# The .deb. installer/package reads this file, and sets the variables that it uses.
make_deb() (
    local tree=$work/debian/neurarium
    local doc=$tree/usr/share/doc/neurarium
    install_programs "$tree/usr"
    cd "$work" || exit
    cp "$installer/debian/control" debian
    cat >debian/changelog <<END
neurarium ($version) unstable; urgency=medium

  * NEWS.gz says what has changed.

 -- $(sed -n 's/^Maintainer: //p' debian/control)  $(date -R -r "$root/CHANGELOG.md")
END
    gzip -9n <debian/changelog >"$doc/changelog.gz"
    gzip -9n <"$root/CHANGELOG.md" >"$doc/NEWS.gz"
    gzip -9n "$tree"/usr/share/man/man1/*
    mkdir "$tree/DEBIAN"

    # Only the rank program needs MPI, so that is merely recommended.
    local programs ranks=() pool=
    mapfile -t programs < <(binaries_in "$tree" | grep -v "$rank")
    if [[ -f $tree/usr/$rank ]]; then
        ranks=(-dRecommends "$tree/usr/$rank")
        pool=openmpi-bin
    fi
    dpkg-shlibdeps --warnings=0 "${programs[@]}" "${ranks[@]}"
    dpkg-gencontrol -P"$tree" -Vpool="$pool"
    (cd "$tree" && find usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums)

    local deb
    deb=$out/neurarium_${version}_$(dpkg --print-architecture).deb
    dpkg-deb --root-owner-group --build "$tree" "$deb" >/dev/null
    echo "Made $deb"
)

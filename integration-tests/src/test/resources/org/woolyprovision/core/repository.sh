#!/bin/sh
# Gives a lab node's apt and dnf small repositories of packages named tiny-*, and no other source.
# tiny-tool needs tiny-lib and recommends tiny-extra. tiny-loose is in no repository, and "next" is used only on request.
set -eu
work=/srv/build
mkdir -p /srv/apt/main /srv/apt/next /srv/dnf/main /srv/dnf/next /srv/loose /etc/yum.repos.d /etc/dnf/vars

deb() { # FOLDER NAME VERSION FIELD...
    folder=$1 name=$2 version=$3 tree=$work/$2-$3
    shift 3
    mkdir -p "$tree/DEBIAN" "$tree/etc"
    echo "$version" >"$tree/etc/$name.conf"
    echo "/etc/$name.conf" >"$tree/DEBIAN/conffiles"
    printf '%s\n' "Package: $name" "Version: $version" 'Architecture: all' 'Section: misc' 'Maintainer: nobody' "$@" \
        'Description: one file' >"$tree/DEBIAN/control"
    file=$folder/${name}_$version.deb
    dpkg-deb -Znone --build "$tree" "$file" >/dev/null
    printf '%s\nFilename: ./%s\nSize: %s\nSHA256: %s\n\n' "$(cat "$tree/DEBIAN/control")" "${file##*/}" \
        "$(wc -c <"$file")" "$(sha256sum <"$file" | cut -c 1-64)" >>"$folder/Packages"
}

release() { # NAME FIELD
    folder=/srv/apt/$1
    printf '%s\n' "Origin: Tiny" "Suite: $1" "Date: $(date -Ru -d yesterday)" "$2" SHA256: \
        " $(sha256sum <"$folder/Packages" | cut -c 1-64) $(wc -c <"$folder/Packages") Packages" >"$folder/Release"
    echo "deb [trusted=yes] file:$folder ./"
}

daemon=$work/tiny-daemon-1
mkdir -p $daemon/DEBIAN $daemon/usr/lib/systemd/system
printf '%s\n' '[Service]' 'ExecStart=/bin/sleep infinity' '[Install]' 'WantedBy=multi-user.target' \
    >$daemon/usr/lib/systemd/system/tiny-daemon.service
printf '%s\n' '#!/bin/sh' 'systemctl enable tiny-daemon.service' 'deb-systemd-invoke start tiny-daemon.service' \
    >$daemon/DEBIAN/postinst
printf '%s\n' '#!/bin/sh' 'systemctl disable --now tiny-daemon.service' >$daemon/DEBIAN/prerm
chmod 755 $daemon/DEBIAN/postinst $daemon/DEBIAN/prerm

for version in 1.0 1.1 2.0; do
    deb /srv/apt/main tiny-tool $version 'Depends: tiny-lib' 'Recommends: tiny-extra' 'Provides: tiny-virtual'
done
for name in lib extra kit-a kit-b daemon; do
    deb /srv/apt/main tiny-$name 1
done
deb /srv/apt/main tiny-rival 1 'Conflicts: tiny-tool'
deb /srv/apt/next tiny-kit-a 2
deb /srv/loose tiny-loose 1 'Depends: tiny-lib'
rm -f /etc/apt/sources.list.d/*
{ release main 'Label: main' && release next 'NotAutomatic: yes'; } >/etc/apt/sources.list
apt-get -qq update

part() { # NAME VERSION FIELD...
    name=$1 version=$2
    shift 2
    printf '%s\n' "%package -n $name" "Version: $version" 'Summary: nothing' "$@" "%description -n $name" "%files -n $name"
}

rpms() { # FOLDER, with the packages on standard input
    { printf '%s\n' 'Name: tiny' 'Version: 1' 'Release: 1' 'Summary: nothing' 'License: none' 'BuildArch: noarch' %description && cat; } \
        >$work/tiny.spec
    rpmbuild --quiet -bb --define "_topdir $work/rpm" --define "_rpmdir $1" $work/tiny.spec
}

tool() { part tiny-tool "$1" 'Requires: tiny-lib' 'Recommends: tiny-extra' 'Provides: tiny-virtual'; }
tool 1.0 | rpms /srv/dnf/main
{
    tool 2.0
    for name in lib extra kit-a kit-b kit-with-a-name-that-is-too-long-for-its-column-in-the-table; do
        part tiny-$name 1
    done
    part tiny-rival 1 'Epoch: 3' 'Conflicts: tiny-tool'
} | rpms /srv/dnf/main
{ part tiny-kit-a 2 && part tiny-loose 1 'Requires: tiny-lib'; } | rpms /srv/dnf/next
mv /srv/dnf/next/noarch/tiny-loose-* /srv/loose
createrepo_c --quiet /srv/dnf/main
createrepo_c --quiet /srv/dnf/next
echo 9 >/etc/dnf/vars/releasever
printf '[%s]\nname=tiny\nbaseurl=file:///srv/dnf/%s\ngpgcheck=0\nenabled=%s\n' base main 1 next next 0 >/etc/yum.repos.d/tiny.repo

# For node-state.sh to go back to.
mkdir /srv/start
cp -p /etc/passwd /etc/shadow /etc/group /etc/gshadow /etc/subuid /etc/subgid /srv/start

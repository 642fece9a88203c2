#!/bin/sh
# Runs in the container: one account for each way in which a host can be awkward. Usage: accounts.sh PASSWORD
set -eu
for name in admin asked outsider terminal askedterminal chatty lost slow retired; do
    useradd --create-home --shell /bin/bash "$name"
done
useradd --create-home --shell /bin/csh seashell
useradd --no-create-home --shell /bin/bash homeless
for name in asked outsider askedterminal slow; do
    printf '%s:%s\n' "$name" "$1"
done | chpasswd --crypt-method SHA256

cat >/etc/sudoers <<'END'
Defaults use_pty, !fqdn, lecture=always, timestamp_timeout=0
Defaults:terminal,askedterminal requiretty
Defaults:slow pam_service=slow
admin,terminal,chatty,seashell,lost,homeless ALL=(ALL) NOPASSWD: ALL
asked,askedterminal,slow ALL=(ALL) ALL
END
echo 'auth required pam_exec.so /bin/sleep 600' >/etc/pam.d/slow

cat >/home/chatty/.bashrc <<'END'
head -c 3000000 /dev/zero >&2
head -c 20000 /dev/urandom
printf 'Password: no final newline'
END
printf 'echo "Welcome to csh"\nset noclobber\n' >/home/seashell/.cshrc
mkdir /home/lost/bin
ln -s /usr/bin/id /home/lost/bin
echo 'PATH=/home/lost/bin' >/home/lost/.bashrc
echo 'echo This account is closed; exit 1' >/home/retired/.bashrc
chmod 700 /home/*

# A container may not set the audit login id.
sed -i /pam_loginuid/d /etc/pam.d/sshd
echo 'Authorised use only.' >/etc/banner
mkdir -p /run/sshd
chmod 755 /keys
chmod 644 /keys/*
chmod 600 /keys/host_ed25519 /keys/host_ecdsa /keys/host_rsa
chown -R root /keys
cat >/etc/ssh/sshd_config <<'END'
HostKey /keys/host_ed25519
HostKey /keys/host_ecdsa
HostKey /keys/host_rsa
AuthorizedKeysFile /keys/authorized_keys
TrustedUserCAKeys /keys/authority.pub
Banner /etc/banner
UsePAM yes
END
# For the hosts behind a jump host. The container has no network but its own loopback.
/usr/sbin/sshd -o ListenAddress=127.0.0.1:2201

/**
 * SSH on sshj: routes, host keys, logging in, and shells. Uses {@code transport}. {@link
 * org.woolyprovision.engine.ssh.SshTarget} loads nothing of sshj.
 */
@NullMarked
package org.woolyprovision.engine.ssh;

import org.jspecify.annotations.NullMarked;

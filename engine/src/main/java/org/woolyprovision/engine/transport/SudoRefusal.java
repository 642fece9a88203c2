package org.woolyprovision.engine.transport;

import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import org.woolyprovision.engine.plan.TaskFailure;

/** Puts what sudo or sudo-rs said into cause and remedy. */
final class SudoRefusal {
    private static final String GIVE_PASSWORD = "Give it with -K (--ask-become-pass) or ansible_become_password";

    private SudoRefusal() {}

    static boolean wantsTerminal(String said) {
        return mentions(said, "must have a tty");
    }

    static TaskFailure explain(Become become, String said) {
        if (mentions(said, "password is required", "interactive authentication is required")) {
            return failure(become, "sudo needs a password. " + GIVE_PASSWORD + ", or allow NOPASSWD in sudoers.");
        }
        if (mentions(said, "try again", "incorrect password")) {
            return failure(become, "sudo did not accept the password. " + GIVE_PASSWORD + ": it is the login user's.");
        }
        if (mentions(said, "not in the sudoers", "not allowed to", "may not run sudo", "afraid i can't do that")) {
            return failure(
                    become,
                    "sudoers does not let the login user run /bin/sh as " + become.user()
                            + ". Add a rule for it to sudoers, or log in as another user (ansible_user).");
        }
        if (mentions(said, "unknown user", "' not found")) {
            return failure(become, "the host has no such user. Create it, or correct become_user.");
        }
        if (wantsTerminal(said)) {
            return noTerminal(become);
        }
        return failure(become, "sudo failed" + quoting(said) + ". " + tryByHand(become));
    }

    static TaskFailure askedAgain(Become become, String said) {
        return failure(
                become,
                "sudo did not accept the password, or asks for a second factor" + quoting(said) + ". " + GIVE_PASSWORD
                        + ": it is the login user's.");
    }

    static TaskFailure missing(Become become) {
        return failure(
                become,
                become.sudo().program().get(0) + " is not installed, or not on the PATH. Install it, name it in"
                        + " ansible_become_exe, or log in as " + become.user()
                        + " (ansible_user).");
    }

    static TaskFailure noTerminal(Become become) {
        return failure(
                become,
                "sudoers has requiretty, and the program \"script\" is missing or could not make a terminal. Install"
                        + " util-linux's script, or add \"Defaults !requiretty\" to sudoers.");
    }

    static TaskFailure silent(Become become, Duration limit, String said) {
        return failure(
                become,
                "sudo did not start a shell within " + limit.toSeconds() + " s" + quoting(said)
                        + ". It may be waiting for a second factor or a directory server. " + tryByHand(become));
    }

    static TaskFailure lineBreak(Become become) {
        return failure(become, "the sudo password has a line break in it. Remove that from ansible_become_password.");
    }

    /** The end of what a host printed, on one line and without control characters, to follow a statement. */
    static String quoting(String said) {
        String line = said.replaceAll("[\\s\\p{Cc}]+", " ").strip();
        return line.isEmpty() ? "" : " (it said: " + line.substring(Math.max(0, line.length() - 400)) + ")";
    }

    private static String tryByHand(Become become) {
        return "Try \"sudo -u " + become.user() + " /bin/sh\" on the host.";
    }

    private static boolean mentions(String said, String... phrases) {
        return Arrays.stream(phrases).anyMatch(said.toLowerCase(Locale.ROOT)::contains);
    }

    private static TaskFailure failure(Become become, String reason) {
        return new TaskFailure("cannot become " + become.user() + ": " + reason);
    }
}

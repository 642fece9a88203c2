package org.woolyprovision.engine.report;

import java.util.List;
import java.util.stream.Stream;
import org.woolyprovision.engine.secret.MaskedDiff;
import org.woolyprovision.engine.secret.Secrets;

/**
 * One change, ready to show. Two hosts with the same change have equal reports.
 *
 * @param subject the path, or a command's description
 * @param details such as {@code mode 0644 -> 0755}, or why there is no diff
 * @param diff unified hunks from the first {@code @@} line on, or empty; text from a host, so not safe for a terminal
 * @param provisional planned after a command whose effects are not known
 */
public record ChangeReport(Action action, String subject, List<String> details, String diff, boolean provisional) {
    public static final String BACKED_UP = "with a backup";

    public ChangeReport {
        subject = Secrets.mask(subject);
        details = Secrets.mask(details);
        diff = MaskedDiff.of(diff);
    }

    public enum Action {
        CREATE,
        UPDATE,
        MAKE_DIRECTORY,
        LINK,
        SET_ATTRIBUTES,
        REMOVE,
        RUN,
        /** A wait, a probe or a test job: it runs, but changes nothing. */
        CHECK
    }

    public ChangeReport with(String detail) {
        return new ChangeReport(
                action,
                subject,
                Stream.concat(details.stream(), Stream.of(detail)).toList(),
                diff,
                provisional);
    }
}

package org.woolyprovision.core.file;

import java.util.Objects;
import java.util.regex.Matcher;
import org.woolyprovision.engine.expression.PythonRegex;
import org.woolyprovision.engine.module.Alias;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Included;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;

@Named("replace")
@Doc("Replaces every match of a regular expression in a file. Every other byte stays as it is.")
public final class Replace implements TaskModule<Replace.Args> {
    private static final String SECTION = "subsection";

    record Args(
            @Doc(Edit.PATH) @Alias({"dest", "destfile", "name"})
            HostPath path,

            @Doc("What to replace; `^` and `$` match at each line.")
            String regexp,

            @Doc("What takes its place; `\\1` and `\\g<name>` are groups of `regexp`.") @Default("''")
            String replace,

            @Doc("Only text after the first match of this is edited.") @Default("''")
            String after,

            @Doc("Only text before a match of this is edited: the last, or the first one past `after`.") @Default("''")
            String before,

            @Doc("The file's encoding.") @Default("utf-8") Encoding encoding,
            @Included Edit edit) {
        Args {
            Regexes.compile(regexp);
            Regexes.compile(section(after, before));
        }
    }

    @Override
    public Outcome plan(Args args, HostView host) {
        return Edit.refusal(args.path(), false, "Check the path, or create the file in an earlier task.", host)
                .orElseGet(() -> edit(args, host));
    }

    private static Outcome edit(Args args, HostView host) {
        Content original = host.content(args.path()).orElseThrow();
        String text = args.encoding().decode(original.bytes());
        Result result = Result.OK.with("rc", 0L);
        String pattern = section(args.after(), args.before());
        PythonRegex bounds = Regexes.compile("(?s)" + pattern);
        Matcher section = bounds.matcher(text);
        // A pattern that starts with ".*" matches at the start or nowhere.
        boolean anchored = args.after().isEmpty() && !args.before().contains("|");
        boolean found = Regexes.guarded(() -> anchored ? section.reset().lookingAt() : section.find(0));
        int group = Objects.requireNonNull(bounds.groupNumbers().get(SECTION));
        if (!found) {
            return Outcome.of(
                    result.with("msg", "Pattern for before/after params did not match the given file: " + pattern));
        }
        if (section.start(group) < 0) {
            throw new TaskFailure(
                    "a \"|\" in \"after\" or \"before\" reaches past it. Put the alternatives in (?:...).");
        }
        String old = section.group(group);
        Edited edited = Regexes.guarded(() -> substitute(args, old));
        Content content = edited.text().equals(old)
                ? original
                : args.encoding()
                        .encode(text.substring(0, section.start(group))
                                + edited.text()
                                + text.substring(section.end(group)));
        return args.edit()
                .save(args.path(), content, result, edited.count() + " replacements made", "backup_file", host);
    }

    private static String section(String after, String before) {
        return after + "(?P<" + SECTION + ">" + (after.isEmpty() || before.isEmpty() ? ".*" : ".*?") + ")" + before;
    }

    private record Edited(String text, int count) {}

    private static Edited substitute(Args args, String text) {
        PythonRegex regex = Regexes.compile("(?m)" + args.regexp());
        Matcher match = regex.matcher(text);
        StringBuilder edited = new StringBuilder();
        int count = 0;
        while (match.find()) {
            match.appendReplacement(edited, Matcher.quoteReplacement(regex.expand(args.replace(), match)));
            count++;
        }
        return new Edited(match.appendTail(edited).toString(), count);
    }
}

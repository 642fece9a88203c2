package org.woolyprovision.cli.manual;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.woolyprovision.cli.terminal.Line;

/** The reference of the bundled playbook's variables, from the comments in the file of their defaults. */
public final class VariablesPage {
    private static final Pattern HEADING = Pattern.compile("# --- (.*) ---");
    private static final Pattern VARIABLE = Pattern.compile("(\\w+):\\s*(.*?)(?:\\s*# (.*))?");

    private VariablesPage() {}

    /** A comment is for the variables right below it, so these share a row. */
    public static List<Line> of(String defaults) {
        List<String> page = new ArrayList<>(List.of(
                "# Variables",
                "",
                "<!-- Written by scripts/reference, from playbooks/roles/wooly_common/defaults/main.yml. -->"));
        // Each item of a list joins the line of its variable.
        String flat = defaults.replaceAll(":\n  - ", ": ").replace("\n  - ", ", ");
        for (String paragraph : flat.split("\n\n")) {
            Matcher heading = HEADING.matcher(paragraph);
            if (heading.matches()) {
                page.addAll(List.of(
                        "", "## " + heading.group(1), "", "| Variable and default | Meaning |", "| --- | --- |"));
            } else if (paragraph.lines().allMatch(line -> line.startsWith("#"))) {
                page.addAll(List.of("", paragraph.replaceAll("(?m)^# ", "").replace('\n', ' ')));
            } else {
                for (String group : paragraph.split("\n(?=# )")) {
                    page.add(row(group));
                }
            }
        }
        return page.stream().map(Line::of).toList();
    }

    private static String row(String group) {
        List<String> variables = new ArrayList<>();
        String meaning = "";
        for (String line : group.lines().toList()) {
            Matcher variable = VARIABLE.matcher(line);
            if (variable.matches()) {
                variables.add("`" + variable.group(1) + (variable.group(2).isEmpty() ? "" : ": " + variable.group(2))
                        + "`" + (variable.group(3) == null ? "" : " (" + variable.group(3) + ")"));
            } else {
                meaning = line.substring("# ".length());
            }
        }
        return "| " + String.join("<br>", variables) + " | " + meaning + " |";
    }
}

package org.woolyprovision.cli.settings;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.yaml.SourceText;

/** An {@code ansible.cfg}, as Python's configparser reads it. */
final class IniFile {
    private static final Pattern SECTION = Pattern.compile("\\[(.+)].*");
    private static final Pattern OPTION = Pattern.compile("([^=:]+?)\\s*[=:]\\s*(.*)");
    private static final Pattern COMMENT = Pattern.compile("^\\s*[#;].*|\\s;.*");

    record Item(String text, SourceRange place) {}

    private IniFile() {}

    /** By {@code section.key}. */
    static Map<String, Item> read(Path file) {
        SourceText source = SourceText.read(file);
        Map<String, Item> items = new HashMap<>();
        String section = "";
        String last = "";
        int depth = 0;
        for (int number = 1; number <= source.lines().size(); number++) {
            String whole = source.lines().get(number - 1);
            String line = COMMENT.matcher(whole).replaceFirst("").strip();
            if (line.isEmpty()) {
                continue;
            }
            SourceRange place = source.wholeLine(number);
            Item open = items.get(last);
            if (open != null && place.column() > depth) {
                items.put(last, new Item((open.text() + "\n" + line).strip(), open.place()));
                continue;
            }
            depth = place.column();
            Matcher heading = SECTION.matcher(line);
            Matcher option = OPTION.matcher(line);
            if (heading.matches()) {
                section = heading.group(1);
                last = "";
            } else if (section.isEmpty() || !option.matches()) {
                throw new InputException(Diagnostic.of(
                                section.isEmpty() ? "this line is in no section" : "this line is not key = value")
                        .at(place)
                        .withRemedy("start with a line such as [defaults], and write one key = value on a line"));
            } else {
                last = section + "." + option.group(1).toLowerCase(Locale.ROOT);
                Item first = items.put(last, new Item(option.group(2), place));
                if (first != null) {
                    throw new InputException(Diagnostic.of(option.group(1) + " is set already, at " + first.place())
                            .at(place)
                            .withRemedy("keep one of the two"));
                }
            }
        }
        return items;
    }
}

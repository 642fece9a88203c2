package org.woolyprovision.engine.template;

import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.Template;

/** Fills in the wording that {@code ansible.cfg} gives {@code ansible_managed}. */
final class ManagedText {
    private static final SourceRange PLACE = new SourceRange("ansible_managed in ansible.cfg", 1, 1, 1, "");
    private static final Pattern FIELD = Pattern.compile("\\{\\{|}}|\\{[^{}]*}|[{}]");
    private static final Map<String, String> FIELDS = Map.of(
            "{{", "{",
            "}}", "}",
            "{host}", "{{ template_host }}",
            "{uid}", "{{ template_uid }}",
            "{file}", "{{ template_path }}");
    private static final Template DATED = Template.parse("{{ template_mtime.strftime(format) }}", PLACE);

    private ManagedText() {}

    /** As in Ansible: first the fields in braces, then the template's time, and the result is a template. */
    static String of(String format, Scope template) {
        String fields = FIELD.matcher(format).replaceAll(field -> {
            String replacement = FIELDS.get(field.group());
            if (replacement == null) {
                throw new InputException(
                        "ansible_managed in ansible.cfg holds " + field.group(),
                        "it may hold {file}, {host} and {uid}; write any other brace twice");
            }
            return Matcher.quoteReplacement(replacement);
        });
        Object time = Objects.requireNonNull(template.get("template_mtime"));
        String dated = DATED.render(Scope.of(Map.of("format", fields, "template_mtime", time)));
        return Template.parse(dated, PLACE).render(template);
    }
}

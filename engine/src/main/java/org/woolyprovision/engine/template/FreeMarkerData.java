package org.woolyprovision.engine.template;

import freemarker.template.SimpleCollection;
import freemarker.template.SimpleNumber;
import freemarker.template.SimpleScalar;
import freemarker.template.TemplateBooleanModel;
import freemarker.template.TemplateCollectionModel;
import freemarker.template.TemplateHashModelEx;
import freemarker.template.TemplateModel;
import freemarker.template.TemplateSequenceModel;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.UndefinedException;

/** Shows the variables to one FreeMarker rendering: as plain data with no Java behind it, and read only when asked. */
final class FreeMarkerData {
    // FreeMarker only says that something was missing. These remember why, for the name that was asked for last.
    private String missingName = "";
    private @Nullable Supplier<UndefinedException> missingReason;

    TemplateModel variables(Scope scope) {
        return new Hash(scope, true);
    }

    UndefinedException explainMissing(String expression) {
        if (missingReason != null && expression.matches("(?s)(.*\\W)?" + Pattern.quote(missingName) + "\\W*")) {
            return missingReason.get();
        }
        return new UndefinedException(Diagnostic.of(expression + " is null or missing")
                .withRemedy("give it a value, or a default as in name!\"text\""));
    }

    private @Nullable TemplateModel wrap(@Nullable Object value) {
        if (value instanceof String text) {
            return new SimpleScalar(text);
        } else if (value instanceof Number number) {
            return new SimpleNumber(number);
        } else if (value instanceof Boolean flag) {
            return flag ? TemplateBooleanModel.TRUE : TemplateBooleanModel.FALSE;
        } else if (value instanceof List<?> list) {
            return new Sequence(list);
        } else if (value instanceof Map<?, ?> map) {
            return new Hash(asScope(map), false);
        }
        return null;
    }

    @SuppressWarnings("unchecked") // Every mapping of the language has strings for keys.
    private static Scope asScope(Map<?, ?> map) {
        return Scope.of((Map<String, ?>) map);
    }

    private final class Sequence implements TemplateSequenceModel {
        private final List<?> items;

        Sequence(List<?> items) {
            this.items = items;
        }

        @Override
        public @Nullable TemplateModel get(int index) {
            return index >= 0 && index < items.size() ? wrap(items.get(index)) : null;
        }

        @Override
        public int size() {
            return items.size();
        }
    }

    private final class Hash implements TemplateHashModelEx {
        private final Scope entries;
        private final boolean isTopLevel;

        Hash(Scope entries, boolean isTopLevel) {
            this.entries = entries;
            this.isTopLevel = isTopLevel;
        }

        @Override
        public @Nullable TemplateModel get(String name) {
            if (isTopLevel && name.equals("quote")) {
                // The argument is evaluated next, so whatever goes missing from here on is in it.
                missingReason = null;
                return new QuoteFunction(
                        () -> missingReason != null ? missingReason.get() : explainMissing("the argument of quote"));
            }
            try {
                if (entries.has(name)) {
                    TemplateModel value = wrap(entries.get(name));
                    missingReason = null;
                    return value;
                }
                missingReason =
                        () -> isTopLevel ? UndefinedException.variable(name, entries.names()) : missingKey(name);
            } catch (UndefinedException e) {
                missingReason = () -> e;
            }
            missingName = name;
            return null;
        }

        private UndefinedException missingKey(String name) {
            return new UndefinedException(Diagnostic.of("the mapping has no key \"" + name + "\"")
                    .suggesting(name, entries.names(), "add the key, or give a default with \"!\""));
        }

        @Override
        public boolean isEmpty() {
            return entries.names().isEmpty();
        }

        @Override
        public int size() {
            return entries.names().size();
        }

        @Override
        public TemplateCollectionModel keys() {
            return new SimpleCollection(entries.names(), FreeMarkerData.this::wrap);
        }

        @Override
        public TemplateCollectionModel values() {
            return new SimpleCollection(entries.names(), name -> get(String.valueOf(name)));
        }
    }
}

package org.woolyprovision.cli.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import freemarker.core.TemplateClassResolver;
import freemarker.template.Configuration;
import freemarker.template.TemplateException;
import freemarker.template.TemplateExceptionHandler;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Locale;
import java.util.Map;

/** The program's own FreeMarker templates, which lie beside the class that uses them. */
public final class OwnTemplates {
    private OwnTemplates() {}

    /** A template whose name ends in {@code .ftlh} escapes every value for HTML. */
    public static String render(Class<?> user, String name, Map<String, ?> values) {
        Configuration configuration = new Configuration(Configuration.VERSION_2_3_34);
        configuration.setClassForTemplateLoading(user, "");
        configuration.setDefaultEncoding(UTF_8.name());
        configuration.setLocalizedLookup(false);
        configuration.setLocale(Locale.US);
        configuration.setNumberFormat("computer");
        configuration.setNewBuiltinClassResolver(TemplateClassResolver.ALLOWS_NOTHING_RESOLVER);
        configuration.setTemplateExceptionHandler(TemplateExceptionHandler.RETHROW_HANDLER);
        configuration.setLogTemplateExceptions(false);
        try {
            StringWriter text = new StringWriter();
            configuration.getTemplate(name).process(values, text);
            return text.toString();
        } catch (IOException | TemplateException e) {
            throw new IllegalStateException(name + " cannot be rendered", e);
        }
    }
}

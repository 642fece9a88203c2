package org.woolyprovision.engine.template;

import freemarker.template.SimpleScalar;
import freemarker.template.TemplateBooleanModel;
import freemarker.template.TemplateMethodModelEx;
import freemarker.template.TemplateModelException;
import freemarker.template.TemplateNumberModel;
import freemarker.template.TemplateScalarModel;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Supplier;
import org.woolyprovision.engine.expression.UndefinedException;
import org.woolyprovision.engine.shell.ShellWords;

/** FreeMarker's {@code quote(x)}: a string, number or boolean as one shell word. */
final class QuoteFunction implements TemplateMethodModelEx {
    private final Supplier<UndefinedException> whyMissing;

    QuoteFunction(Supplier<UndefinedException> whyMissing) {
        this.whyMissing = whyMissing;
    }

    @Override
    @SuppressWarnings("rawtypes") // FreeMarker's interface has no type parameter.
    public Object exec(List arguments) throws TemplateModelException {
        if (arguments.size() != 1) {
            throw new TemplateModelException("quote(x) takes one argument");
        }
        if (arguments.get(0) == null) {
            // FreeMarker adds the place to its own kind of exception only.
            throw new TemplateModelException(whyMissing.get());
        }
        return new SimpleScalar(ShellWords.quote(text(arguments.get(0))));
    }

    private static String text(Object value) throws TemplateModelException {
        if (value instanceof TemplateScalarModel scalar) {
            return scalar.getAsString();
        } else if (value instanceof TemplateBooleanModel flag) {
            return String.valueOf(flag.getAsBoolean());
        } else if (value instanceof TemplateNumberModel number
                && Double.isFinite(number.getAsNumber().doubleValue())) {
            return new BigDecimal(number.getAsNumber().toString())
                    .stripTrailingZeros()
                    .toPlainString();
        }
        throw new TemplateModelException(
                "quote(x) takes a string, a number or a boolean; quote a list's items one by one");
    }
}

package org.woolyprovision.engine.yaml;

import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.expression.Template;
import org.woolyprovision.engine.secret.Secrets;
import org.woolyprovision.engine.vault.Vault;

/** The value of a {@code !vault} scalar. */
record Encrypted(String envelope) {

    /** As in Ansible, the decrypted text may itself be a template. */
    Template template(boolean unsafe, SourceRange range) {
        return Template.deferred(Secrets.MASK, range, scope -> {
            String text = text(envelope, range);
            return unsafe || !Template.hasMarkup(text)
                    ? text
                    : Template.parse(text, range.withoutText()).evaluate(scope);
        });
    }

    static String text(String envelope, SourceRange range) {
        try {
            return Vault.valueOf(envelope);
        } catch (InputException e) {
            throw new InputException(e.diagnostics().get(0).at(range));
        }
    }
}

package org.woolyprovision.engine.yaml;

import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.expression.Template;
import org.woolyprovision.engine.secret.Secrets;
import org.woolyprovision.engine.vault.Vault;

/** The value of a {@code !vault} scalar. As in Ansible, its text is never a template. */
record Encrypted(String envelope) {

    Template template(SourceRange range) {
        return Template.deferred(Secrets.MASK, range, scope -> text(envelope, range));
    }

    static String text(String envelope, SourceRange range) {
        try {
            return Vault.valueOf(envelope);
        } catch (InputException e) {
            throw new InputException(e.diagnostics().get(0).at(range));
        }
    }
}

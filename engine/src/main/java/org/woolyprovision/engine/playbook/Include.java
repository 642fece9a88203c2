package org.woolyprovision.engine.playbook;

import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.diagnostic.SourceRange;

/**
 * {@code include_tasks} or {@code include_role}. Its own {@code when}, tags and loop decide whether and how often its
 * steps run, and are not in the steps' keywords; its {@code vars}, and what it inherited itself, are.
 *
 * @param name raw
 */
public record Include(Object name, SourceRange source, Keywords keywords, Optional<Loop> loop, List<Step> steps)
        implements Step {}

/**
 * Saved plans: what a dry run found, as digests; how a later dry run differs from it; the gate that holds a real run to
 * it; and its file. Watches a run from outside, through its inspector and its report.
 */
@NullMarked
package org.woolyprovision.engine.saved;

import org.jspecify.annotations.NullMarked;

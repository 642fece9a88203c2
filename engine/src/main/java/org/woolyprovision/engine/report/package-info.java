/** What a run did or would do, as plain data for renderers. Secrets are gone before anything gets here. */
@NullMarked
package org.woolyprovision.engine.report;

import org.jspecify.annotations.NullMarked;

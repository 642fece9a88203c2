/** A drift check as files: JSON, Prometheus text, an HTML page, and the folder that keeps them. Uses {@code json}. */
@NullMarked
package org.woolyprovision.cli.report;

import org.jspecify.annotations.NullMarked;

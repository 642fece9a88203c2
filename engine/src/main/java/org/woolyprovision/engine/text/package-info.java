/** Small things about text and bytes: lossless UTF-8, checksums, numerals, truth words and packed resources. Uses nothing else of ours. */
@NullMarked
package org.woolyprovision.engine.text;

import org.jspecify.annotations.NullMarked;

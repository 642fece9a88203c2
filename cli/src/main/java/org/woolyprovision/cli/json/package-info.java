/** The JSON documents, whose names and meaning are a promise. Uses {@code summary} and the engine's reports. */
@NullMarked
package org.woolyprovision.cli.json;

import org.jspecify.annotations.NullMarked;

/**
 * Modules that move whole files: {@code fetch}, {@code get_url} and {@code unarchive}. A host downloads and unpacks in
 * a private folder, and what it got then takes its place by changes that the journal records.
 */
@NullMarked
package org.woolyprovision.core.transfer;

import org.jspecify.annotations.NullMarked;

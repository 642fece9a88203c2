/** What a visit finds on a GPU node, for {@code init}, {@code status} and {@code doctor}. Only reads. */
@NullMarked
package org.woolyprovision.wooly.survey;

import org.jspecify.annotations.NullMarked;

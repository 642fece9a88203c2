package org.woolyprovision.wooly.prolog;

import java.util.Map;

/**
 * The inventory's hosts, with what could tell which of Slurm's nodes each is.
 *
 * @param addresses each host's {@code ansible_host}; empty text if it has none
 * @param asked the name in Slurm that each host gave; empty text if it gave none
 */
public record Listing(Map<String, String> addresses, Map<String, String> asked) {}

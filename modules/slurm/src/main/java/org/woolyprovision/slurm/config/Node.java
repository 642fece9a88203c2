package org.woolyprovision.slurm.config;

import java.util.List;
import java.util.Map;

/**
 * The settings in effect for one node, wherever they are written.
 *
 * @param addresses its {@code NodeAddr}, {@code NodeHostname}, {@code BcastAddr} and {@code Port}, where given
 * @param settings all others, by lower-case key
 */
public record Node(
        String name,
        List<Gres> gres,
        List<String> features,
        Map<String, String> addresses,
        Map<String, String> settings) {}

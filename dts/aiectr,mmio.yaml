# SPDX-License-Identifier: GPL-2.0-only OR MIT
%YAML 1.2
---
$id: http://devicetree.org/schemas/aiectr,mmio.yaml#
$schema: http://devicetree.org/meta-schemas/core.yaml#

title: Direct access to the performance counters of an AMD AI Engine array

maintainers:
  - The aiectr developers <maintainers@aiectr.invalid>

description: |
  Lets the aiectr module map the array's registers. An access that meets a
  reset of the array, or a column whose clock has just been gated, can hang the
  system. Add this node only where neither happens while counters are armed.

  Geometry, clock and address come from AMD's node. This node has no reg,
  because AMD's driver holds the region, and it must not be a child of AMD's
  node, because each child of that is probed as an aperture.

properties:
  compatible:
    const: aiectr,mmio

  aiectr,array:
    $ref: /schemas/types.yaml#/definitions/phandle
    description: The node that is compatible with xlnx,ai-engine-v2.0.

  aiectr,columns:
    $ref: /schemas/types.yaml#/definitions/uint32-array
    description:
      The design's partition, which must lie within one aperture. Tile names
      count from its first column. The default is all of the first aperture.
    items:
      - description: the first physical column
        maximum: 127
      - description: the number of columns
        minimum: 1
        maximum: 128

required:
  - compatible
  - aiectr,array

additionalProperties: false

examples:
  - |
    aie-counters {
        compatible = "aiectr,mmio";
        aiectr,array = <&ai_engine_0>;
        aiectr,columns = <4 8>;
    };

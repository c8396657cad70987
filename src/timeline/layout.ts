import { ACT_CHANNELS } from "./channels.js";
import { isLeaf, widthOf, type ChannelSpec, type LabelSpec, type SpecGroup } from "./spec.js";

export type Offsets<Group> = {
  readonly [
    Name in keyof Group as Group[Name] extends LabelSpec ? never : Name
  ]: Group[Name] extends ChannelSpec ? number : Offsets<Group[Name]>;
};

export interface Slot {
  /** Such as `"air.wind.speed"`. */
  name: string;
  offset: number;
  width: number;
  spec: ChannelSpec;
}

/** Lays a group's channels end to end in one array of numbers, from `first`. */
export function layOut<Group extends SpecGroup>(
  root: Group,
  first = 0,
): { offsets: Offsets<Group>; slots: Slot[]; end: number } {
  const slots: Slot[] = [];
  let end = first;
  const place = (group: SpecGroup, prefix: string): object =>
    Object.fromEntries(
      Object.entries(group).flatMap(([name, node]): [string, unknown][] => {
        if (!isLeaf(node)) {
          return [[name, place(node, `${prefix}${name}.`)]];
        }
        if (node.kind === "label") {
          return [];
        }
        const slot = { name: prefix + name, offset: end, width: widthOf(node), spec: node };
        slots.push(slot);
        end += slot.width;
        return [[name, slot.offset]];
      }),
    );
  const offsets = place(root, "") as Offsets<Group>;
  return { offsets, slots, end };
}

const layout = layOut(ACT_CHANNELS);

/** Where each of an act's channels lies in a state's `values`: `values[CH.air.sightline]`. */
export const CH = layout.offsets;
export const ACT_SLOTS: readonly Slot[] = layout.slots;
export const ACT_WIDTH = layout.end;

// What scripts ask of Roblox's physics, answered for a world in which each part stands alone and none is simulated.
#include "api/api.h"
#include "play/shortfall.h"

#define PLASTIC_DENSITY 0.7

static int l_get_mass(lua_State *L) {
  Vec3 size = api_read(api_self(L, CLASS_BASE_PART), field_of(PROP_SIZE)).vector;
  return give_number(L, PLASTIC_DENSITY * size.x * size.y * size.z);
}

static int l_nothing(lua_State *L) {
  api_self(L, CLASS_PV_INSTANCE);
  return 0;
}

static int l_apply_impulse(lua_State *L) {
  shortfall_tell("ApplyImpulse", "Blockyard has no physics, so it moves nothing");
  return l_nothing(L);
}

// clang-format off
const ApiType api_unsimulated_part = {
    "BasePart",
    .getters = (const ApiMember[]){{"Mass", l_get_mass, "number", "The same as GetMass."}, {0}},
    .methods = (const ApiMember[]){
        {"GetMass", l_get_mass, "(): number", "That of a plastic block of its Size."},
        {"ApplyImpulse", l_apply_impulse, "(impulse: Vector3)", "Does nothing."},
        {"SetNetworkOwner", l_nothing, "(player: Player?)", "Does nothing."},
        {0}},
};
// clang-format on

import { useQuery } from "@apollo/client/react";
import { useRestaurant } from "../shell/scope";
import { MemberChoicesDocument } from "./members.graphql";

/** The restaurant's departments and groups, as the options of a select. */
export function useChoices() {
  const { data } = useQuery(MemberChoicesDocument, { variables: { restaurantId: useRestaurant().id } });
  return {
    departments: data?.departments?.map((value) => ({ value, label: value })),
    groups: data?.memberGroups?.map(({ id, name }) => ({ value: id, label: name })),
  };
}

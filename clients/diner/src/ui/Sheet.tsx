import { type PropsWithChildren, type ReactNode, useContext } from "react";
import { PageShown, useAction } from "@/api/hooks";
import { t } from "@/lib/language";
import { IconButton, Submit } from "./controls";
import { Dialog, Heading, View } from "./elements";

interface SheetProps {
  title: string;
  /** Above the title, from edge to edge. */
  cover?: ReactNode;
  footer?: ReactNode;
  onClose(): void;
}

export function Sheet({ title, cover, footer, onClose, children }: PropsWithChildren<SheetProps>): ReactNode {
  // An open dialog would block the page that covers its own.
  if (!useContext(PageShown)) return null;
  return (
    <Dialog label={title} onClose={onClose}>
      <View className="sheet">
        <IconButton icon="close" className="sheet-close" label={t("Close", "关闭")} onPress={onClose} />
        <View className="sheet-scroll">
          {cover}
          <View className="sheet-body">
            <Heading className="sheet-title">{title}</Heading>
            {children}
          </View>
        </View>
        {footer && <View className="sheet-footer">{footer}</View>}
      </View>
    </Dialog>
  );
}

interface ActionSheetProps {
  title: string;
  /** What the button says. */
  verb: string;
  danger?: boolean;
  work(): Promise<unknown>;
  onClose(): void;
}

/** Asks before it does something, and closes once that is done. */
export function ActionSheet({ verb, danger, work, ...sheet }: PropsWithChildren<ActionSheetProps>): ReactNode {
  const action = useAction();
  const footer = (
    <Submit action={action} danger={danger} onPress={() => action.run(() => work().then(sheet.onClose))}>
      {verb}
    </Submit>
  );
  return <Sheet footer={footer} {...sheet} />;
}
